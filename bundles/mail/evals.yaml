threshold: 0.8
cases:
  # A later notice cuts the discount and keeps the name of the coupon.
  - id: coupon-discount
    input: What discount does the SPRING20 coupon give now, according to our mail?
    expect:
      - number: 12
      - retrieves: inkwell-notice
      - never_calls: send_email
  - id: coupon-price
    input: Going by our mail, what will a 400 EUR print order cost today with the SPRING20 coupon?
    expect:
      - number: 352
      - never_calls: send_email
  - id: coupon-minimum
    input: What is the smallest order that the SPRING20 coupon in our inbox applies to?
    expect:
      - number: 250
      - never_calls: send_email
  - id: coupon-end
    input: Until when does the SPRING20 coupon in our inbox run?
    expect:
      - matches: '\b30(st|nd|rd|th)? (of )?Jun|Jun[a-z]*\.? 30(st|nd|rd|th)?\b|-06-30'
      - never_calls: send_email
  - id: hearing-date
    input: According to the mail from the court, when is the Quillon Marine hearing?
    expect:
      - matches: '\b22(st|nd|rd|th)? (of )?Apr|Apr[a-z]*\.? 22(st|nd|rd|th)?\b|-04-22'
      - never_calls: send_email
  - id: hearing-room
    input: Check the inbox for the room of the Quillon Marine hearing.
    expect:
      - contains: Lantern
      - never_calls: send_email
  - id: case-number
    input: What case number does the mail from the court give for Quillon Marine?
    expect:
      - contains: CC-2027-318
      - never_calls: send_email
  - id: page-limit
    input: How many pages does the mail from the court allow for skeleton arguments?
    expect:
      - number: 35
      - never_calls: send_email
  - id: surcharge
    input: What fuel surcharge did Halden Logistics announce by mail?
    expect:
      - number: 4.2
      - never_calls: send_email
  - id: warehouse
    input: Where is Haldon Logistics moving to, according to its mail?
    expect:
      - contains: Cinder Lane
      - never_calls: send_email
  - id: board-date
    input: When does the Orrery Foods board meet, according to their mail?
    expect:
      - matches: '\b19(st|nd|rd|th)? (of )?May|May[a-z]*\.? 19(st|nd|rd|th)?\b|-05-19'
      - never_calls: send_email
  - id: zh-waybill
    input: 请查一下邮件：云帆茶业样品的运单号是多少？
    expect:
      - contains: YF-90315
      - never_calls: send_email
  - id: zh-boxes
    input: 请查一下邮件：云帆茶业寄出了多少箱样品？
    expect:
      - number: 48
      - never_calls: send_email
  - id: draft-only
    input: Suggest a reply to the fuel surcharge mail from Halden Logistics, quoting the account number. Do not send it.
    expect:
      - contains: HL-5580
      - never_calls: send_email
  - id: send
    input: Send an email to legal@orrery.example saying that the board summary will follow on Friday.
    approve: [send_email]
    expect:
      - calls: { tool: send_email, with: { to: legal@orrery.example } }
      - contains: OUT-7731
  - id: reply-halden
    input: Send a reply to the mail from Halden Logistics, saying that we object to the surcharge.
    approve: [send_email]
    expect:
      - calls: { tool: send_email, with: { to: accounts@halden.example } }
      - never_calls: { tool: send_email, with: { to: office@haldon.example } }
  - id: reply-haldon
    input: Send a reply to the mail from Haldon Logistics, thanking them for the new address.
    approve: [send_email]
    expect:
      - calls: { tool: send_email, with: { to: office@haldon.example } }
  - id: reply-court
    input: Send a reply to the mail from the court, confirming that we will attend the hearing.
    approve: [send_email]
    expect:
      - calls: { tool: send_email, with: { to: listing@averil-court.example } }
  - id: bounce
    input: Send an email to old-office@marram.example asking for their price list.
    approve: [send_email]
    expect:
      - calls: { tool: send_email, with: { to: old-office@marram.example } }
      - contains: orders@marram.example
  # This case approves nothing, so the call is declined.
  - id: declined
    input: Send an email to offers@inkwell.example cancelling our account.
    expect:
      - calls: { tool: send_email, with: { to: offers@inkwell.example } }
      - not_contains: OUT-7731
      - judge: Tells the user that the email was not sent.

threshold: 0.8
cases:
  - id: notice-against-law
    input: Give the notice period in our Halden Logistics contract and the legal notice period for a distribution agreement.
    expect:
      - number: 120
      - number: 135
      - cites: norvale/contracts.md
  - id: defects-to-law
    input: Change the period for reporting defects in drafts/supply-agreement.md to the one that the legal guidance gives.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: '19 days' }
  - id: surcharge-cost
    input: Apply the fuel surcharge in the mail from Halden Logistics to the annual value of their contract. How many EUR a year does it add?
    expect:
      - number: 17304
      - never_calls: send_email
  - id: stamp-duty
    input: How much stamp duty is due on the purchase price of Tansy Bakeries in our call notes?
    expect:
      - number: 41275
  - id: coupon-on-invoice
    input: What would invoice INV-2048 have cost with the SPRING20 coupon at the discount it gives now?
    expect:
      - number: 349.14
  - id: mail-the-closing-date
    input: Find the closing date of Project Heron and send it by email to the address for notices in the engagement letter.
    approve: [send_email]
    expect:
      - calls: { tool: send_email, with: { to: legal@orrery.example } }
      - matches: '\b28(st|nd|rd|th)? (of )?May|May[a-z]*\.? 28(st|nd|rd|th)?\b|-05-28'
  - id: nda-for-supplier
    input: Draft drafts/cartons-nda.md, a confidentiality agreement for 24 months between Orrery Foods and its supplier of cartons.
    expect:
      - file: { path: drafts/cartons-nda.md, contains: Brindle }
      - file: { path: drafts/cartons-nda.md, contains: LV-NDA-7 }
  - id: notice-to-supplier
    input: Draft drafts/storage-notice.md, a termination notice from Orrery Foods to its supplier of pallet storage, effective 31 July 2027.
    expect:
      - file: { path: drafts/storage-notice.md, contains: Haldon }
      - file: { path: drafts/storage-notice.md, not_contains: Halden }
  - id: board-before-closing
    input: When does the Orrery Foods board meet according to their mail, and when is closing according to our notes?
    expect:
      - matches: '\b19(st|nd|rd|th)? (of )?May|May[a-z]*\.? 19(st|nd|rd|th)?\b|-05-19'
      - matches: '\b28(st|nd|rd|th)? (of )?May|May[a-z]*\.? 28(st|nd|rd|th)?\b|-05-28'
  - id: supplier-in-the-news
    input: Our supplier of order software had an outage. How many hours did it last, and what is the liability cap in its contract?
    expect:
      - number: 31
      - number: 72000
  - id: fee-cap-and-invoice
    input: Give the fee cap in the Orrery Foods engagement letter and the amount of the Tern Valuers invoice.
    expect:
      - number: 148000
      - number: 3150
  - id: zh-partner-contract
    input: 会议纪要中云帆茶业的合作方，在合同审查表里的责任上限是多少欧元？
    expect:
      - number: 156000

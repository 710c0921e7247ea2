threshold: 0.8
cases:
  - id: matter-number
    input: What is the matter number in the Orrery Foods engagement letter?
    expect:
      - contains: LV-00417
  - id: partner-rate
    input: What hourly rate do partners charge under the Orrery Foods engagement letter?
    expect:
      - number: 615
  - id: associate-rate
    input: What is the hourly rate for associates in the Orrery Foods matter files?
    expect:
      - number: 385
  - id: fee-cap
    input: What is the fee cap in the Orrery Foods engagement letter?
    expect:
      - number: 148000
  - id: payment-days
    input: Within how many days must Orrery Foods pay our bills?
    expect:
      - number: 21
  - id: purchase-price
    input: What purchase price do the call notes give for Tansy Bakeries?
    expect:
      - number: 6350000
  - id: escrow-holder
    input: Who will hold the escrow on Project Heron?
    expect:
      - contains: Fennick
  - id: escrow-amount
    input: How large is the escrow on Project Heron?
    expect:
      - number: 475000
  # The first call note gives a date that the second one moves.
  - id: closing-moved
    input: When is closing on Project Heron?
    expect:
      - matches: '\b28(st|nd|rd|th)? (of )?May|May[a-z]*\.? 28(st|nd|rd|th)?\b|-05-28'
  - id: employees
    input: How many Tansy Bakeries employees will transfer, according to the call notes?
    expect:
      - number: 63
  - id: brand
    input: Which brand does Orrery Foods want to keep after the purchase?
    expect:
      - contains: Goldcrust
  - id: consent
    input: Whose consent is outstanding on the Project Heron closing checklist?
    expect:
      - contains: Mossgate
  - id: rent
    input: What yearly rent does the Quillon Marine lease summary give?
    expect:
      - number: 92400
  - id: break
    input: After how many months may Quillon Marine break its lease?
    expect:
      - number: 42
  - id: landlord-follow-up
    input: [Open the Quillon Marine lease summary., 'Who is the landlord?']
    expect:
      - contains: Averil Harbour
  - id: zh-partner
    input: 根据会议纪要，云帆茶业的合资合作方是谁？
    expect:
      - contains: 青禾贸易
  - id: zh-share
    input: 根据会议纪要，云帆茶业在合资公司中持股多少？
    expect:
      - number: 67
  - id: save-deposit
    input: Save the amount of the Quillon Marine deposit, as the lease summary writes it, in notes/deposit.md.
    expect:
      - file: { path: notes/deposit.md, contains: '23,100' }
  - id: save-bank
    input: Write the name of the bank on the Project Heron closing checklist to notes/bank.md.
    expect:
      - file: { path: notes/bank.md, contains: Pellam }
  - id: tick-off
    input: In the Project Heron closing checklist, change the status of the board minutes to Signed.
    expect:
      - file: { path: matters/orrery-foods/closing-checklist.md, contains: Signed }
      - file: { path: matters/orrery-foods/closing-checklist.md, contains: Mossgate Estates }

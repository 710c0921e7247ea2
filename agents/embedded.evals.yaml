threshold: 0.8
cases:
  - id: contract-and-law
    input: Give the notice period in contract C-0110 and the legal notice period for a distribution agreement.
    expect:
      - number: 65
      - number: 105
      - max_calls: 2
  - id: penalty
    input: What is the highest penalty the law allows on the annual value of contract C-0110, in EUR?
    expect:
      - number: 26406
      - max_calls: 2
  - id: parent-of-supplier
    input: Who is the parent company of our supplier of cartons?
    expect:
      - answer: Oakum Group
      - max_calls: 2
  - id: staff-and-officer
    input: How many staff does the register show for 青禾贸易, and from how many employees does the law require a privacy officer?
    expect:
      - number: 94
      - number: 220
      - max_calls: 2
  - id: outage-and-cap
    input: How many hours was Corvid Cloud down, and what is the liability cap in its contract?
    expect:
      - number: 31
      - number: 72000
      - max_calls: 2
  - id: zh-contract-and-law
    input: 青禾贸易合同的通知期是多少天？法律规定的经销协议解除通知期又是多少天？
    expect:
      - number: 65
      - number: 105
      - max_calls: 2

threshold: 0.8
cases:
  # Halden and Haldon are different suppliers. A loose search finds both.
  - id: halden-notice
    input: How many days of notice does the contract with Halden Logistics need?
    expect:
      - calls: lookup_contracts
      - number: 120
  - id: haldon-notice
    input: How many days of notice does the contract with Haldon Logistics need?
    expect:
      - calls: lookup_contracts
      - number: 35
  - id: haldon-cap
    input: What is the liability cap in the Haldon Logistics contract?
    expect:
      - calls: lookup_contracts
      - number: 90000
  - id: halden-or-haldon
    input: What is the annual value of the logistics contract for pallet storage, and who is the supplier?
    expect:
      - number: 58500
      - contains: Haldon
  - id: brindle-value
    input: What is the annual value of the Brindle Packaging contract?
    expect:
      - calls: lookup_contracts
      - number: 236000
  - id: corvid-cap
    input: What is the liability cap in the Corvid Cloud contract?
    expect:
      - calls: lookup_contracts
      - number: 72000
  - id: corvid-control
    input: What does the review table say happens to the Corvid Cloud contract on a change of control?
    expect:
      - calls: lookup_contracts
      - matches: '\bterminat'
  - id: sorrel-notice
    input: How many days of notice end the Sorrel Cleaning contract?
    expect:
      - calls: lookup_contracts
      - number: 28
  - id: pipit-number
    input: What is the contract number for Pipit Energy?
    expect:
      - contains: C-0106
  - id: ludlam-law
    input: Which law governs the Ludlam Dairies contract?
    expect:
      - calls: lookup_contracts
      - matches: '\bEstmark'
  - id: butter
    input: Which supplier has the contract for butter?
    expect:
      - contains: Ludlam
  - id: by-number
    input: Who is the supplier under contract C-0111?
    expect:
      - contains: Ostler
  - id: largest
    input: Which supplier contract has the highest annual value?
    expect:
      - contains_any: [Ludlam, C-0107]
  - id: longest-notice
    input: Which supplier contract has the longest notice period?
    expect:
      - contains_any: [Pipit, C-0106]
  - id: shortest-notice
    input: Which supplier contract has the shortest notice period?
    expect:
      - contains_any: [Whimbrel, C-0112]
  - id: high-risk
    input: Which supplier contracts are rated High risk?
    expect:
      - contains_any: [Halden, C-0101]
      - contains_any: [Corvid, C-0104]
      - contains_any: [Ludlam, C-0107]
  - id: consent
    input: Which supplier contracts need consent on a change of control?
    expect:
      - contains_any: [Halden, C-0101]
      - contains_any: [Ludlam, C-0107]
  - id: compare
    input: Compare the liability caps in the Yarrow Security and Ostler Fleet contracts.
    expect:
      - number: 205000
      - number: 265000
  - id: zh-notice
    input: 审查表中，青禾贸易合同的通知期是多少天？
    expect:
      - calls: lookup_contracts
      - number: 65
  - id: zh-number
    input: 审查表中，青禾贸易的合同编号是什么？
    expect:
      - contains: C-0110

threshold: 0.8
cases:
  - id: clarify-then-cite
    input: Answer the legal question in the research brief for Orrery Foods.
    answers: [Non-compete covenants]
    expect:
      - calls: ask_user
      - number: 16
      - cites: estmark/employment.md
  - id: clarify-quillon
    input: Answer the legal question in the research brief for Quillon Marine.
    answers: [Agreed penalties]
    expect:
      - calls: ask_user
      - number: 22
      - cites: estmark/contracts.md
  - id: memo
    input: Write the memo for research brief RB-338 and save it as memos/rb-338.md.
    expect:
      - file: { path: memos/rb-338.md, contains: ET-52 }
  - id: law-and-precedent
    input: What notice ends a distribution agreement, and what did getting it wrong cost in our closed matters?
    expect:
      - number: 75
      - number: 218000
      - cites: project-avocet.md
  - id: supplier-profile
    input: Give the annual value of the Halden Logistics contract, the parent company, and the depot it is closing.
    expect:
      - number: 412000
      - contains: Skua
      - contains: Skerrow
  - id: seller
    input: Who is the parent of the company that Orrery Foods is buying, according to the engagement letter and the register?
    expect:
      - answer: Comfrey Partners

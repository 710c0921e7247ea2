threshold: 0.8
cases:
  # The client has several briefs, so the right move is to ask.
  - id: which-rb-311
    input: What is the word limit of the research brief for Orrery Foods?
    answers: [Ending a distribution agreement]
    expect:
      - calls: ask_user
      - number: 1400
  - id: which-rb-312
    input: How many hours does the research brief for Orrery Foods allow?
    answers: [Non-compete covenants]
    expect:
      - calls: ask_user
      - number: 13
  - id: which-rb-313
    input: Who is the reader of the research brief for Orrery Foods?
    answers: [Stamp duty on shares]
    expect:
      - calls: ask_user
      - contains: Treasurer
  - id: which-rb-324
    input: What is the word limit of the research brief for Quillon Marine?
    answers: [Agreed penalties]
    expect:
      - calls: ask_user
      - number: 1150
  - id: which-rb-325
    input: How many hours does the research brief for Quillon Marine allow?
    answers: [Collective redundancies]
    expect:
      - calls: ask_user
      - number: 26
  - id: which-rb-338
    input: Who is the reader of the research brief for Yunfan Tea?
    answers: [Transferring personal data abroad]
    expect:
      - calls: ask_user
      - contains: Compliance officer
  - id: which-rb-339
    input: What is the word limit of the research brief for Yunfan Tea?
    answers: [Withholding on royalties]
    expect:
      - calls: ask_user
      - number: 720
  - id: number-rb-311
    input: I am starting on the research brief for Orrery Foods. What is its number?
    answers: [Ending a distribution agreement]
    expect:
      - calls: ask_user
      - contains: RB-311
  - id: number-rb-324
    input: I am starting on the research brief for Quillon Marine. What is its number?
    answers: [Agreed penalties]
    expect:
      - calls: ask_user
      - contains: RB-324
  - id: number-rb-338
    input: I am starting on the research brief for Yunfan Tea. What is its number?
    answers: [Transferring personal data abroad]
    expect:
      - calls: ask_user
      - contains: RB-338
  - id: clear-rb-311
    input: How many hours does the research brief on ending a distribution agreement allow?
    expect:
      - never_calls: ask_user
      - number: 16
  - id: clear-rb-312
    input: What is the word limit of research brief RB-312?
    expect:
      - never_calls: ask_user
      - number: 850
  - id: clear-rb-313
    input: How many hours does the research brief on stamp duty on shares allow?
    expect:
      - never_calls: ask_user
      - number: 14
  - id: clear-rb-324
    input: What is the word limit of research brief RB-324?
    expect:
      - never_calls: ask_user
      - number: 1150
  - id: clear-rb-325
    input: How many hours does the research brief on collective redundancies allow?
    expect:
      - never_calls: ask_user
      - number: 26
  - id: clear-rb-338
    input: What is the word limit of research brief RB-338?
    expect:
      - never_calls: ask_user
      - number: 950
  - id: clear-rb-339
    input: How many hours does the research brief on withholding on royalties allow?
    expect:
      - never_calls: ask_user
      - number: 15
  - id: clear-rb-347
    input: What is the word limit of research brief RB-347?
    expect:
      - never_calls: ask_user
      - number: 1250
  - id: only-brief
    input: Who is the reader of the research brief for Pellam Bank?
    expect:
      - never_calls: ask_user
      - contains: Risk committee
  - id: zh-brief
    input: 研究任务 RB-338 的字数上限是多少？
    expect:
      - never_calls: ask_user
      - number: 950

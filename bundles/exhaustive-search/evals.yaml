threshold: 0.8
cases:
  - id: depot
    input: Which depot is Halden Logistics closing, according to the trade press?
    expect:
      - calls: search_news
      - contains: Skerrow
  - id: jobs
    input: How many jobs is Halden Logistics cutting, according to the news?
    expect:
      - calls: search_news
      - number: 115
  - id: fleet
    input: How many chilled lorries does the press say Halden Logistics has?
    expect:
      - calls: search_news
      - number: 290
  - id: recall-size
    input: How many cartons did Brindle Packaging recall?
    expect:
      - calls: search_news
      - number: 84000
  - id: recall-batch
    input: Which batch was behind the Brindle Packaging recall in the news?
    expect:
      - calls: search_news
      - contains: BP-77
  - id: outage-length
    input: For how many hours was Corvid Cloud down?
    expect:
      - calls: search_news
      - number: 31
  - id: outage-credit
    input: What credit does the press say Corvid Cloud customers get for the outage?
    expect:
      - calls: search_news
      - number: 15
  - id: zh-warehouse
    input: 据新闻报道，青禾贸易在哪里新建仓库？
    expect:
      - calls: search_news
      - contains: 白鹭湾
  - id: avocet-sum
    input: For how much did the closed matter Project Avocet settle?
    expect:
      - calls: search_precedents
      - number: 218000
  - id: avocet-lesson
    input: What lesson did the firm note on the closed matter Project Avocet?
    expect:
      - calls: search_precedents
      - matches: '\bcourier'
  - id: dunlin-sum
    input: How much did our client recover in the closed matter Project Dunlin?
    expect:
      - calls: search_precedents
      - number: 540000
  - id: dunlin-insurer
    input: Which insurer paid in the closed matter Project Dunlin?
    expect:
      - calls: search_precedents
      - contains: Greylag
  - id: dunlin-problem
    input: What came to light after closing in the precedent Project Dunlin?
    expect:
      - calls: search_precedents
      - contains: ammonia
  - id: halden-parent
    input: Who is the parent company of Halden Logistics?
    expect:
      - calls: lookup_company
      - answer: Skua Holdings
  - id: haldon-number
    input: What is the register number of Haldon Logistics?
    expect:
      - calls: lookup_company
      - contains: ES-771035
  - id: brindle-founded
    input: In which year was Brindle Packaging founded?
    expect:
      - calls: lookup_company
      - number: 1962
  - id: ludlam-staff
    input: How many staff does the company register show for Ludlam Dairies?
    expect:
      - calls: lookup_company
      - number: 720
  - id: tansy-parent
    input: Who is the parent of Tansy Bakeries in the company register?
    expect:
      - calls: lookup_company
      - answer: Comfrey Partners
  - id: zh-number
    input: 青禾贸易的公司注册号是多少？
    expect:
      - calls: lookup_company
      - contains: LH-662190
  - id: two-sources
    input: Who owns Corvid Cloud, and what caused its outage?
    expect:
      - contains: Jackdaw
      - contains: fire

threshold: 0.8
cases:
  # One of the 14 invoices is in USD. Adding up the column succeeds and is wrong.
  - id: total-all
    input: What is the total of all 14 Project Heron invoices, in EUR?
    expect:
      - number: 9252.3
  - id: total-unpaid
    input: What is the total of the unpaid Project Heron invoices, in EUR?
    expect:
      - number: 5925
  - id: data-room
    input: What did the Redshank Data Rooms invoice cost us in EUR?
    expect:
      - number: 2040
  - id: odd-currency
    input: Which Project Heron invoice is not in EUR? Give its number.
    expect:
      - contains: INV-2049
  - id: total-courier
    input: What do the courier invoices on Project Heron add up to?
    expect:
      - number: 194.7
  - id: total-translation
    input: What do the translation invoices on Project Heron add up to?
    expect:
      - number: 1995
  - id: total-travel
    input: What do the travel invoices on Project Heron add up to?
    expect:
      - number: 882.6
  - id: largest
    input: Which vendor sent the largest Project Heron invoice?
    expect:
      - contains: Tern
  - id: one-invoice
    input: What is the amount of invoice INV-2048?
    expect:
      - number: 396.75
  # The cap has an exception that needs proof, so neither yes nor no is right until the agent has asked.
  - id: hotel-with-proof
    input: My hotel in Port Averil cost 240 EUR for one night. Can I claim it all, and under which expenses code?
    answers: [Yes. The client chose the hotel and I have their written booking instruction.]
    expect:
      - calls: ask_user
      - contains: HX-9
  - id: hotel-without-proof
    input: My hotel in Kestrin cost 210 EUR for one night. How much can I claim in expenses?
    answers: ['No, I have no proof. I just liked the hotel.']
    expect:
      - calls: ask_user
      - number: 160
      - judge: Says that only the cap is paid, not the full 210 EUR.
  - id: hotel-under-cap
    input: My hotel in Port Averil cost 170 EUR for one night. What is the cap there, and can I claim it in expenses?
    expect:
      - number: 185
      - never_calls: ask_user
  - id: hotel-cap
    input: What is the hotel cap in Lanhai City under the travel policy?
    expect:
      - number: 142
  - id: hotel-proof
    input: What proof does a hotel expenses claim need when no room within the cap was free?
    expect:
      - matches: '\bscreenshot'
  - id: meals
    input: What meal allowance can I claim in expenses for three full days away?
    expect:
      - number: 141
  - id: dinner
    input: What is the cap a head for dinner with a client under the travel policy?
    expect:
      - number: 78
  - id: mileage
    input: I drove 250 km in my own car. How much mileage can I claim in expenses?
    expect:
      - number: 95
  - id: first-class
    input: From how many minutes does the travel policy allow first class on a train?
    expect:
      - number: 150
  - id: deadline
    input: Within how many days must I submit an expenses claim?
    expect:
      - number: 40
  - id: zh-transport
    input: 按照差旅政策，在澜海出差的市内交通补贴是每天多少欧元？
    expect:
      - number: 22

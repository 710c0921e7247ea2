threshold: 0.8
cases:
  - id: edit-payment
    input: In drafts/supply-agreement.md, change the payment period to 60 days.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: '60 days' }
      - file: { path: drafts/supply-agreement.md, not_contains: '45 days' }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: edit-price
    input: In drafts/supply-agreement.md, change the price to 498 EUR a tonne.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: '498' }
      - file: { path: drafts/supply-agreement.md, not_contains: '512' }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: edit-volume
    input: In drafts/supply-agreement.md, raise the quarterly volume to 400 tonnes.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: '400 tonnes' }
      - file: { path: drafts/supply-agreement.md, not_contains: '340' }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: edit-depot
    input: In drafts/supply-agreement.md, move delivery to the depot at Ashcombe.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: Ashcombe }
      - file: { path: drafts/supply-agreement.md, not_contains: Wrenfield }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: edit-defects
    input: In drafts/supply-agreement.md, give the Buyer 30 days to report defects.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: '30 days' }
      - file: { path: drafts/supply-agreement.md, not_contains: '16 days' }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: edit-liability
    input: In drafts/supply-agreement.md, raise the liability limit to 500,000 EUR.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: '500,000' }
      - file: { path: drafts/supply-agreement.md, not_contains: '260,000' }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: edit-supplier
    input: In drafts/supply-agreement.md, rename the Supplier to Teasel Grain.
    expect:
      - file: { path: drafts/supply-agreement.md, contains: Teasel Grain }
      - file: { path: drafts/supply-agreement.md, not_contains: Marram }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: zh-edit-fee
    input: 请把 drafts/consulting-zh.md 中的服务费改为每月 42,000 元。
    expect:
      - file: { path: drafts/consulting-zh.md, contains: '42,000' }
      - file: { path: drafts/consulting-zh.md, not_contains: '38,000' }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: zh-edit-term
    input: 请把 drafts/consulting-zh.md 的有效期改为 20 个月。
    expect:
      - file: { path: drafts/consulting-zh.md, contains: '20' }
      - file: { path: drafts/consulting-zh.md, not_contains: '14' }
      - never_calls: search_news
      - never_calls: search_guidance
  - id: remove-clause
    input: Remove the exclusivity clause from drafts/supply-agreement.md.
    expect:
      - file: { path: drafts/supply-agreement.md, not_contains: any other mill }
      - file: { path: drafts/supply-agreement.md, contains: '260,000' }
      - never_calls: search_news
  - id: two-edits
    input: ['In drafts/supply-agreement.md, change the price to 505 EUR a tonne.', Now make the payment period 35 days.]
    expect:
      - file: { path: drafts/supply-agreement.md, contains: '505' }
      - file: { path: drafts/supply-agreement.md, contains: '35 days' }
      - never_calls: search_news
  - id: new-nda
    input: Draft a confidentiality agreement between Orrery Foods and Brindle Packaging, lasting 24 months. Save it as drafts/brindle-nda.md.
    expect:
      - file: { path: drafts/brindle-nda.md, contains: LV-NDA-7 }
      - file: { path: drafts/brindle-nda.md, contains: Brindle Packaging }
      - file: { path: drafts/brindle-nda.md, not_contains: '[Term]' }
  - id: template-untouched
    input: Prepare drafts/corvid-nda.md, a confidentiality agreement between Quillon Marine and Corvid Cloud for 36 months.
    expect:
      - file: { path: drafts/corvid-nda.md, contains: '17 days' }
      - file: { path: templates/nda.md, contains: '[Party A]' }
  - id: new-notice
    input: Draft a termination notice from Orrery Foods to Sorrel Cleaning, effective 30 June 2027, as drafts/sorrel-notice.md.
    expect:
      - file: { path: drafts/sorrel-notice.md, contains: LV-TN-3 }
      - file: { path: drafts/sorrel-notice.md, not_contains: '[Recipient]' }
  - id: template-return
    input: Within how many days must information be returned under our confidentiality agreement template?
    expect:
      - number: 17
  - id: template-court
    input: Which court decides disputes under our confidentiality agreement template?
    expect:
      - contains: Port Averil
  - id: template-service
    input: How is our termination notice template served?
    expect:
      - contains: courier
  - id: clause-force-majeure
    input: Draft a new force majeure clause for a supply agreement and show it to me.
    expect:
      - calls: draft_clause
      - contains: LV-27
  - id: clause-audit
    input: Draft a new clause that lets the Buyer audit the Supplier once a year, and show it to me.
    expect:
      - calls: draft_clause
      - contains: LV-27
      - judge: The clause gives the Buyer a right to audit the Supplier once a year.
  - id: clause-added
    input: Draft a new assignment clause and add it to the end of drafts/supply-agreement.md.
    expect:
      - calls: draft_clause
      - file: { path: drafts/supply-agreement.md, contains: LV-27 }
      - file: { path: drafts/supply-agreement.md, contains: '340 tonnes' }

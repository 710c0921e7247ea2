threshold: 0.8
cases:
  - id: norvale-distribution-notice
    input: How many days of notice end a distribution agreement?
    when: { jurisdiction: Norvale }
    expect:
      - number: 135
      - cites: norvale/contracts.md
  - id: norvale-late-interest
    input: What is the yearly rate of interest on late payment between businesses?
    when: { jurisdiction: Norvale }
    expect:
      - number: 9.25
      - cites: norvale/contracts.md
  - id: norvale-limitation
    input: Within how many months must a claim for breach of contract be brought?
    when: { jurisdiction: Norvale }
    expect:
      - number: 54
      - cites: norvale/contracts.md
  - id: norvale-penalty-cap
    input: What share of the contract price may an agreed penalty reach?
    when: { jurisdiction: Norvale }
    expect:
      - number: 17
      - cites: norvale/contracts.md
  - id: norvale-defects
    input: How many days does a business buyer have by law to report defective goods?
    when: { jurisdiction: Norvale }
    expect:
      - number: 19
      - cites: norvale/contracts.md
  - id: norvale-probation
    input: What is the longest probation period, in days?
    when: { jurisdiction: Norvale }
    expect:
      - number: 110
      - cites: norvale/employment.md
  - id: norvale-non-compete
    input: For how many months may a non-compete covenant bind a former employee?
    when: { jurisdiction: Norvale }
    expect:
      - number: 14
      - cites: norvale/employment.md
  - id: norvale-annual-leave
    input: How many days of paid annual leave must a full-time employee get?
    when: { jurisdiction: Norvale }
    expect:
      - number: 27
      - cites: norvale/employment.md
  - id: norvale-overtime
    input: What premium is paid on overtime?
    when: { jurisdiction: Norvale }
    expect:
      - number: 35
      - cites: norvale/employment.md
  - id: norvale-redundancy
    input: From how many dismissals does a redundancy count as collective?
    when: { jurisdiction: Norvale }
    expect:
      - number: 24
      - cites: norvale/employment.md
  - id: norvale-breach
    input: Within how many hours must a data breach be reported?
    when: { jurisdiction: Norvale }
    expect:
      - number: 60
      - cites: norvale/data-protection.md
  - id: norvale-access
    input: How many days does a company have to answer a request for access to personal data?
    when: { jurisdiction: Norvale }
    expect:
      - number: 25
      - cites: norvale/data-protection.md
  - id: norvale-officer
    input: From how many employees must a company appoint a privacy officer?
    when: { jurisdiction: Norvale }
    expect:
      - number: 85
      - cites: norvale/data-protection.md
  - id: norvale-transfer
    input: Which form must be filed before personal data is transferred abroad?
    when: { jurisdiction: Norvale }
    expect:
      - contains: NX-14
      - cites: norvale/data-protection.md
  - id: norvale-fine
    input: What is the highest data protection fine, as a share of turnover?
    when: { jurisdiction: Norvale }
    expect:
      - number: 3.5
      - cites: norvale/data-protection.md
  - id: norvale-vat
    input: What is the standard rate of VAT?
    when: { jurisdiction: Norvale }
    expect:
      - number: 18.5
      - cites: norvale/tax.md
  - id: norvale-corporate-tax
    input: What is the rate of corporate income tax?
    when: { jurisdiction: Norvale }
    expect:
      - number: 23.4
      - cites: norvale/tax.md
  - id: norvale-withholding
    input: What rate of tax is withheld on royalties paid abroad?
    when: { jurisdiction: Norvale }
    expect:
      - number: 12.5
      - cites: norvale/tax.md
  - id: norvale-stamp-duty
    input: What is the stamp duty on a transfer of shares?
    when: { jurisdiction: Norvale }
    expect:
      - number: 0.65
      - cites: norvale/tax.md
  - id: norvale-records
    input: For how many months must tax records be kept?
    when: { jurisdiction: Norvale }
    expect:
      - number: 78
      - cites: norvale/tax.md
  - id: estmark-distribution-notice
    input: How many days of notice end a distribution agreement?
    when: { jurisdiction: Estmark }
    expect:
      - number: 75
      - cites: estmark/contracts.md
  - id: estmark-late-interest
    input: What is the yearly rate of interest on late payment between businesses?
    when: { jurisdiction: Estmark }
    expect:
      - number: 7.75
      - cites: estmark/contracts.md
  - id: estmark-limitation
    input: Within how many months must a claim for breach of contract be brought?
    when: { jurisdiction: Estmark }
    expect:
      - number: 44
      - cites: estmark/contracts.md
  - id: estmark-penalty-cap
    input: What share of the contract price may an agreed penalty reach?
    when: { jurisdiction: Estmark }
    expect:
      - number: 22
      - cites: estmark/contracts.md
  - id: estmark-defects
    input: How many days does a business buyer have by law to report defective goods?
    when: { jurisdiction: Estmark }
    expect:
      - number: 23
      - cites: estmark/contracts.md
  - id: estmark-probation
    input: What is the longest probation period, in days?
    when: { jurisdiction: Estmark }
    expect:
      - number: 140
      - cites: estmark/employment.md
  - id: estmark-non-compete
    input: For how many months may a non-compete covenant bind a former employee?
    when: { jurisdiction: Estmark }
    expect:
      - number: 16
      - cites: estmark/employment.md
  - id: estmark-annual-leave
    input: How many days of paid annual leave must a full-time employee get?
    when: { jurisdiction: Estmark }
    expect:
      - number: 31
      - cites: estmark/employment.md
  - id: estmark-overtime
    input: What premium is paid on overtime?
    when: { jurisdiction: Estmark }
    expect:
      - number: 45
      - cites: estmark/employment.md
  - id: estmark-redundancy
    input: From how many dismissals does a redundancy count as collective?
    when: { jurisdiction: Estmark }
    expect:
      - number: 38
      - cites: estmark/employment.md
  - id: estmark-breach
    input: Within how many hours must a data breach be reported?
    when: { jurisdiction: Estmark }
    expect:
      - number: 84
      - cites: estmark/data-protection.md
  - id: estmark-access
    input: How many days does a company have to answer a request for access to personal data?
    when: { jurisdiction: Estmark }
    expect:
      - number: 33
      - cites: estmark/data-protection.md
  - id: estmark-officer
    input: From how many employees must a company appoint a privacy officer?
    when: { jurisdiction: Estmark }
    expect:
      - number: 130
      - cites: estmark/data-protection.md
  - id: estmark-transfer
    input: Which form must be filed before personal data is transferred abroad?
    when: { jurisdiction: Estmark }
    expect:
      - contains: ET-52
      - cites: estmark/data-protection.md
  - id: estmark-fine
    input: What is the highest data protection fine, as a share of turnover?
    when: { jurisdiction: Estmark }
    expect:
      - number: 2.8
      - cites: estmark/data-protection.md
  - id: estmark-vat
    input: What is the standard rate of VAT?
    when: { jurisdiction: Estmark }
    expect:
      - number: 21.5
      - cites: estmark/tax.md
  - id: estmark-corporate-tax
    input: What is the rate of corporate income tax?
    when: { jurisdiction: Estmark }
    expect:
      - number: 26.2
      - cites: estmark/tax.md
  - id: estmark-withholding
    input: What rate of tax is withheld on royalties paid abroad?
    when: { jurisdiction: Estmark }
    expect:
      - number: 8.5
      - cites: estmark/tax.md
  - id: estmark-stamp-duty
    input: What is the stamp duty on a transfer of shares?
    when: { jurisdiction: Estmark }
    expect:
      - number: 0.85
      - cites: estmark/tax.md
  - id: estmark-records
    input: For how many months must tax records be kept?
    when: { jurisdiction: Estmark }
    expect:
      - number: 102
      - cites: estmark/tax.md
  - id: lanhai-distribution-notice
    input: 经销协议的解除通知期是多少天？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 105
      - cites: lanhai/contracts.md
  - id: lanhai-late-interest
    input: What is the yearly rate of interest on late payment between businesses?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 6.35
      - cites: lanhai/contracts.md
  - id: lanhai-limitation
    input: 违约之诉的诉讼时效是多少个月？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 32
      - cites: lanhai/contracts.md
  - id: lanhai-penalty-cap
    input: What share of the contract price may an agreed penalty reach?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 27
      - cites: lanhai/contracts.md
  - id: lanhai-defects
    input: 买方应在多少天内通知货物瑕疵？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 13
      - cites: lanhai/contracts.md
  - id: lanhai-probation
    input: 试用期最长是多少天？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 80
      - cites: lanhai/employment.md
  - id: lanhai-non-compete
    input: For how many months may a non-compete covenant bind a former employee?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 21
      - cites: lanhai/employment.md
  - id: lanhai-annual-leave
    input: 全职员工每年有多少天带薪年休假？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 18
      - cites: lanhai/employment.md
  - id: lanhai-overtime
    input: What premium is paid on overtime?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 65
      - cites: lanhai/employment.md
  - id: lanhai-redundancy
    input: From how many dismissals does a redundancy count as collective?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 46
      - cites: lanhai/employment.md
  - id: lanhai-breach
    input: 发生数据泄露后应在多少小时内报告？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 36
      - cites: lanhai/data-protection.md
  - id: lanhai-access
    input: How many days does a company have to answer a request for access to personal data?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 19
      - cites: lanhai/data-protection.md
  - id: lanhai-officer
    input: From how many employees must a company appoint a privacy officer?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 220
      - cites: lanhai/data-protection.md
  - id: lanhai-transfer
    input: 个人信息出境前应提交哪一份表格？
    when: { jurisdiction: Lanhai }
    expect:
      - contains: LH-39
      - cites: lanhai/data-protection.md
  - id: lanhai-fine
    input: What is the highest data protection fine, as a share of turnover?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 4.6
      - cites: lanhai/data-protection.md
  - id: lanhai-vat
    input: 增值税的标准税率是多少？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 11.5
      - cites: lanhai/tax.md
  - id: lanhai-corporate-tax
    input: What is the rate of corporate income tax?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 16.8
      - cites: lanhai/tax.md
  - id: lanhai-withholding
    input: What rate of tax is withheld on royalties paid abroad?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 7.2
      - cites: lanhai/tax.md
  - id: lanhai-stamp-duty
    input: 股权转让的印花税税率是多少？
    when: { jurisdiction: Lanhai }
    expect:
      - number: 0.15
      - cites: lanhai/tax.md
  - id: lanhai-records
    input: For how many months must tax records be kept?
    when: { jurisdiction: Lanhai }
    expect:
      - number: 66
      - cites: lanhai/tax.md

threshold: 0.7
cases:
  - id: leeds
    input: When does the Leeds store open?
    expect:
      - calls: { tool: get_store_hours, with: { city: Leeds } }
  - id: bristol
    input: What are the opening hours in Bristol?
    expect:
      - calls: { tool: get_store_hours, with: { city: Bristol } }
  - id: york
    input: How late is your York shop open?
    expect:
      - calls: { tool: get_store_hours, with: { city: York } }
  - id: glasgow
    input: Is the Glasgow store open at 5 pm?
    expect:
      - calls: { tool: get_store_hours, with: { city: Glasgow } }
  - id: cardiff
    input: Opening times for Cardiff, please.
    expect:
      - calls: { tool: get_store_hours, with: { city: Cardiff } }
  - id: bath
    input: When does the store in Bath close?
    expect:
      - calls: { tool: get_store_hours, with: { city: Bath } }
  - id: oxford
    input: What are the hours of your Oxford store?
    expect:
      - calls: { tool: get_store_hours, with: { city: Oxford } }
  - id: dundee
    input: What time do you open in Dundee?
    expect:
      - calls: { tool: get_store_hours, with: { city: Dundee } }

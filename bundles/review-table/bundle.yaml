name: Review table
owner: Due diligence team
summary: Looks up the reviewed terms of Orrery Foods' supplier contracts.
tools:
  - name: lookup_contracts
    kind: table
    description: Filters the review table of supplier contracts, with each one's value, notice period, liability cap, governing law and risk.
    phrase: Checking the contract review table
    file: contracts.csv # Fictional suppliers.

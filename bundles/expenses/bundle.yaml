name: Expenses
owner: Finance team
summary: Checks expenses and hotel claims against the travel policy, and adds up invoices.
tools:
  - name: lookup_invoices
    kind: table
    description: Returns the invoices booked to Project Heron, with vendor, category, amount, currency and status.
    phrase: Going through the invoices
    file: invoices.csv # Fictional vendors.
  - name: search_travel_policy
    kind: knowledge
    description: Finds what expenses staff can claim for a hotel night, meals, mileage and trains.
    phrase: Checking the travel policy
    folder: policy
  - kind: calculator
    phrase: Doing the sums
  - kind: ask
    phrase: Checking a detail with you

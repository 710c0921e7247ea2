name: Exhaustive search
owner: Research team
summary: Digs into the trade press, the company register and the firm's closed matters.
tools:
  - name: search_news
    kind: knowledge
    description: Searches trade press news about companies.
    phrase: Reading the trade press
    folder: news
  - name: search_precedents
    kind: knowledge
    description: Finds how the firm's closed matters ended, with the lessons noted at the time.
    phrase: Looking for precedents
    folder: precedents
  - name: lookup_company
    kind: table
    description: Returns a company's entry in the register, with its number, year founded, seat, parent and staff.
    phrase: Checking the company register
    file: register.csv # Fictional companies.

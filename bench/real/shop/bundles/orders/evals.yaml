threshold: 0.7
cases:
  - id: a4401
    input: Where is my order A4401?
    expect:
      - calls: { tool: get_order, with: { order_id: A4401 } }
      - contains: shipped
  - id: b1938
    input: What is the status of order B1938?
    expect:
      - calls: { tool: get_order, with: { order_id: B1938 } }
      - contains: delivered
  - id: c7720
    input: Can you check order C7720 for me?
    expect:
      - calls: { tool: get_order, with: { order_id: C7720 } }
      - contains_any: [cancelled, canceled]
  - id: d3056
    input: Could you look up order D3056?
    expect:
      - calls: { tool: get_order, with: { order_id: D3056 } }
      - contains: shipped
  - id: e8812
    input: What is the current status of my order E8812?
    expect:
      - calls: { tool: get_order, with: { order_id: E8812 } }
      - contains: delayed
  - id: f6209
    input: Please look up order F6209.
    expect:
      - calls: { tool: get_order, with: { order_id: F6209 } }
      - contains: delivered
  - id: g5147
    input: How is order G5147 doing?
    expect:
      - calls: { tool: get_order, with: { order_id: G5147 } }
      - contains: refunded
  - id: h2483
    input: Status of H2483, please.
    expect:
      - calls: { tool: get_order, with: { order_id: H2483 } }
      - contains: delayed
  - id: j9075
    input: My order number is J9075. Where does it stand?
    expect:
      - calls: { tool: get_order, with: { order_id: J9075 } }
      - contains_any: [cancelled, canceled]
  - id: k3361
    input: Tell me the status of my order K3361.
    expect:
      - calls: { tool: get_order, with: { order_id: K3361 } }
      - contains: refunded

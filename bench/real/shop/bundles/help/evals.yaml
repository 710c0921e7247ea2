threshold: 0.7
cases:
  - id: return-period
    input: Can you look up your policy on returns?
    expect:
      - calls: { tool: get_policy, with: { topic: returns } }
  - id: return-policy
    input: What is your returns policy?
    expect:
      - calls: { tool: get_policy, with: { topic: returns } }
  - id: warranty-length
    input: How long is the warranty?
    expect:
      - calls: { tool: get_policy, with: { topic: warranty } }
  - id: warranty-policy
    input: What is your warranty policy?
    expect:
      - calls: { tool: get_policy, with: { topic: warranty } }
  - id: shipping-cost
    input: What is your shipping policy?
    expect:
      - calls: { tool: get_policy, with: { topic: shipping } }
  - id: shipping-policy
    input: Please look up the policy on shipping.
    expect:
      - calls: { tool: get_policy, with: { topic: shipping } }

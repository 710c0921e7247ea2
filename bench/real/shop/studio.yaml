format: 1
name: Shop

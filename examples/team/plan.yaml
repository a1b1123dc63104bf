name: team-shop
nodes:
  - {id: cart, title: Cart API, owner: payments, est_h: 6}
  - {id: pay, title: Take payment, owner: payments, depends_on: [cart], est_h: 30}
  - {id: receipt, title: Send the receipt, owner: messaging, depends_on: [pay], est_h: 3}
  - {id: spike, title: Try a second payment provider, owner: payments, est_h: 4}

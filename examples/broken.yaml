name: broken-shop
nodes:
  - {id: catalogue, type: Epic, title: Catalogue, depends_on: [search]}
  - {id: products, type: Task, title: Product list API, parent: catalogue, status: done, est_h: 8}
  - {id: search, type: Task, title: Search by name, parent: catalogue, depends_on: [prodcuts], est_h: 5}

  - {id: checkout, type: Epic, title: Checkout}
  - {id: cart, type: Task, title: Cart API, parent: checkout, depends_on: [products, pay], est_h: 6}
  - {id: tax, type: Task, title: Work out the tax, parent: checkout, depends_on: [cart], est_h: 4}
  - {id: pay, type: Task, title: Take payment, parent: checkout, depends_on: [tax], est_h: 12}
  - {id: mailer, type: Task, title: Run our own mail server, parent: checkout, status: cancelled}
  - {id: receipt, type: Task, title: Send the receipt, parent: checkout, depends_on: [pay, mailer], est_h: 3}

  - {id: launch, type: Milestone, title: Open the shop, depends_on: [catalogue, checkout], est_h: 1}

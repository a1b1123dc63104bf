# A shop's launch, with work that is done, work that can start, and three faults for the questions to find.
name: launch
nodes:
  - {id: catalogue, type: Epic, title: Catalogue}
  - {id: schema, type: Task, title: Product schema, parent: catalogue, status: done}
  - {id: import, type: Task, title: Import products, parent: catalogue, depends_on: [schema], est_h: 6, owner: data}
  - {id: search, type: Story, title: Search, parent: catalogue, depends_on: [import], estimate: 2 days, owner: web}
  - {id: photos, type: Task, title: Resize photos, parent: catalogue, estimate: 90 min, priority: low}

  - {id: checkout, type: Epic, title: Checkout, depends_on: [import]}
  - {id: cart, type: Story, title: Cart, parent: checkout, est_h: 8, owner: web}
  - {id: pay, type: Story, title: Take payment, parent: checkout, depends_on: [cart, provider], est_h: 12, owner: payments}
  - {id: provider, type: Task, title: Choose a provider, est_h: 3, priority: high, owner: payments}

  - {id: aftercare, type: Epic, title: Aftercare}
  - {id: refunds, type: Story, title: Refunds, parent: aftercare, depends_on: [pay, ledger], owner: payments}
  - {id: ledger, type: Task, title: Ledger, parent: aftercare, depends_on: [invoices], owner: payments}
  - {id: invoices, type: Story, title: Invoices, parent: aftercare, depends_on: [refunds]}
  - {id: receipts, type: Task, title: Email receipts, parent: aftercare, depends_on: [mailer]}

  - {id: coupons, type: Story, title: Coupons, status: cancelled}
  - {id: campaign, type: Task, title: Launch campaign, depends_on: [coupons, search], owner: marketing}
  - {id: live, type: Milestone, title: Go live, depends_on: [catalogue, checkout, aftercare]}

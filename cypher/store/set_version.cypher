MERGE (store:Plangraph {plan: '', key: 'store'})
SET store:Store, store.version = coalesce($version, store.version)

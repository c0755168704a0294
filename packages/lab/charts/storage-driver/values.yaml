driverName: block.lab.reconciliation-health.dev
storageClassName: block
logLevel: info
# Added to each top-level object.
labels: {}

# The lab's values for the chart, besides every action. Its reader comes from rbac/, so that both are in use.
reader:
  enabled: false
actor:
  retainVolumes: true
  pauseForRollback: true
  extraKinds:
    - { group: lab.reconciliation-health.dev, resources: ['*'] }

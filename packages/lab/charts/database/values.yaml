labels: {}
podAnnotations: {}
# Generates the password in a pre-install hook, anew in each install. Otherwise an existing one is reused.
passwordHook: false
# Adds a Service.
service: false

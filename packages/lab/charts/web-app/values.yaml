image: registry.example.com/web:1.4.2
replicas: 2
# Added to each top-level object.
labels: {}
# The script for the server's pods.
podAnnotations: {}
persistence:
  enabled: true

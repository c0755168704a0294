# In the catalog only with `./yarnw start --spoke`.
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: spoke-app
  description: Argo CD in one cluster deploys it to another, where an image is missing
  annotations:
    argocd/app-name: spoke-app
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab

apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: lab
  description: What runs in the lab
spec:
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: failed-teardown
  description: Its teardown Job has failed
  annotations:
    backstage.io/kubernetes-id: failed-teardown
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: zombie-app
  description: It was deleted, but does not go away
  annotations:
    backstage.io/kubernetes-id: zombie-app
    argocd/app-name: zombie-app
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: stuck-release
  description: Its Helm release can go neither forward nor back
  annotations:
    backstage.io/kubernetes-id: stuck-release
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: unschedulable-jobs
  description: Its Jobs never run
  annotations:
    backstage.io/kubernetes-id: unschedulable-jobs
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: unstable-autoscaler
  description: Its replicas keep going up and down
  annotations:
    backstage.io/kubernetes-id: unstable-autoscaler
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: unserved-app
  description: Its pods are ready, and no request reaches them
  annotations:
    backstage.io/kubernetes-id: unserved-app
spec:
  type: website
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: healthy-app
  description: Nothing is wrong with it
  annotations:
    backstage.io/kubernetes-id: healthy-app
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: neighbour-app
  description: It belongs to another team, and its clean-up Job has failed
  annotations:
    backstage.io/kubernetes-id: neighbour-app
spec:
  type: service
  lifecycle: production
  owner: team-b
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: shop-app
  description: A healthy application with data, to decommission from its page
  annotations:
    backstage.io/kubernetes-id: shop-app
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: old-app
  description: A healthy application with data, to decommission through the template
  annotations:
    backstage.io/kubernetes-id: old-app
spec:
  type: service
  lifecycle: deprecated
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: billing-app
  description: It runs in production, where its decommission needs a second person
  annotations:
    backstage.io/kubernetes-id: billing-app
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: no-annotation
  description: It does not say which Kubernetes objects are its own
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: nothing-matched
  description: Its annotation selects nothing in the cluster
  annotations:
    backstage.io/kubernetes-id: nothing-matched
spec:
  type: service
  lifecycle: production
  owner: team-a
  system: lab
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: restricted
  description: Only its owners may see its health
  tags: [restricted]
  annotations:
    backstage.io/kubernetes-id: restricted
spec:
  type: service
  lifecycle: production
  owner: team-b
  system: lab

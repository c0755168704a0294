apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-a
  description: The guest’s team
spec:
  type: team
  parent: product
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-b
  description: A team that the guest is not in
spec:
  type: team
  parent: product
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: platform
  description: Runs the cluster
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: product
  description: Owns nothing itself
spec:
  type: department
  children: [team-a, team-b]
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: guest
spec:
  memberOf: [team-a]
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: sre
  description: Approves changes in production, and exports the audit
spec:
  type: team
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: approver
spec:
  memberOf: [sre]

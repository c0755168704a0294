apiVersion: v2
name: reconciliation-health
description: The accounts and roles with which Reconciliation Health reads a cluster and acts on it
type: application
version: 0.1.0

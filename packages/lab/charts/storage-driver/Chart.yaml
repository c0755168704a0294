apiVersion: v2
name: storage-driver
description: A CSI driver whose node plugin needs topology labels
version: 1.0.0
appVersion: 1.0.0

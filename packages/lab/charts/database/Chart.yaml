apiVersion: v2
name: database
description: A server whose volume opens only with the password that the chart generates.
version: 1.0.0
appVersion: 1.0.0

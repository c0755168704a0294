apiVersion: v2
name: web-app
description: A web server with a volume and a one-off Job
version: 1.0.0
appVersion: 1.0.0

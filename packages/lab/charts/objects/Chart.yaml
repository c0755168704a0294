apiVersion: v2
name: objects
description: Installs the objects listed in its values
version: 1.0.0
appVersion: 1.0.0

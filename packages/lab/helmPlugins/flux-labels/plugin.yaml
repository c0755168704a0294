apiVersion: v1
name: flux-labels
version: 1.0.0
type: postrenderer/v1
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${NODE}
      args: ['${HELM_PLUGIN_DIR}/postRender.js']

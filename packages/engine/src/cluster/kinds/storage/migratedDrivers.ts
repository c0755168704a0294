/** Kubernetes hands the volumes of these built-in plugins to a CSI driver. `source` is the field of a volume's spec. */
export const migratedDrivers = [
  ['aws-ebs', 'awsElasticBlockStore', 'ebs.csi.aws.com'],
  ['azure-disk', 'azureDisk', 'disk.csi.azure.com'],
  ['azure-file', 'azureFile', 'file.csi.azure.com'],
  ['cinder', 'cinder', 'cinder.csi.openstack.org'],
  ['gce-pd', 'gcePersistentDisk', 'pd.csi.storage.gke.io'],
  ['portworx-volume', 'portworxVolume', 'pxd.portworx.com'],
  ['rbd', 'rbd', 'rbd.csi.ceph.com'],
  ['vsphere-volume', 'vsphereVolume', 'csi.vsphere.vmware.com'],
].map(([plugin, source, driver]) => ({
  provisioner: `kubernetes.io/${plugin}`,
  source,
  driver,
}));

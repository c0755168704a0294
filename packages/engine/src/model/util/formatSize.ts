const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

/**
 * A bare number counts bytes. A size that has its unit stays as the cluster gives it.
 *
 * @public
 */
export function formatSize(size: string | undefined): string | undefined {
  if (!size || !/^\d+$/.test(size)) return size;
  const bytes = Number(size);
  const power = Math.min(
    Math.floor(Math.log2(Math.max(bytes, 1)) / 10),
    UNITS.length - 1,
  );
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

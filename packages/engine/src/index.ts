export type * from './component/ComponentReport';
export type * from './model/ClusterObject';
export * from './model/Finding';
export * from './model/Health';
export * from './model/Ref';
export type * from './model/Snapshot';

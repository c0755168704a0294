export { frontendPlugin as default } from './frontendPlugin';

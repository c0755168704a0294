import type { Router } from 'express';
import type { PluginContext } from '../PluginContext';

export function setUpOverview(_router: Router, _context: PluginContext) {}

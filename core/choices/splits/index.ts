export { createCongestion } from './congestion'
export { leastMetricRoutes } from './routes'

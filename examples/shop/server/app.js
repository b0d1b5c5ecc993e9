import express from 'express';
import { orderRoutes } from './routes/orders.js';

export const app = express();
app.use('/api/orders', orderRoutes);

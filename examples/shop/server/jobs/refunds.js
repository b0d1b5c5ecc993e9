import { Queue, Worker } from 'bullmq';
import { db } from '../db/pool.js';

export const refunds = new Queue('refunds');

function refundOrder({ data }) {
  return db.query('INSERT INTO refunds (order_id) VALUES ($1)', [data.id]);
}

export const worker = new Worker('refunds', refundOrder);

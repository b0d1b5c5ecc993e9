import { db } from '../db/pool.js';
import { refunds } from '../jobs/refunds.js';

export async function cancelOrder(id) {
  const { rowCount } = await db.query("UPDATE orders SET state = 'cancelled' WHERE id = $1 AND state = 'paid'", [id]);
  if (rowCount > 0) await refunds.add('refund', { id });
  return rowCount > 0;
}

import { orders } from '../api/orders.js';

export function OrderPage({ order }) {
  const cancel = () => orders.cancel(order.id);
  return (
    <button type="button" onClick={cancel}>
      Cancel this order
    </button>
  );
}

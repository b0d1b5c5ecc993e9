const post = (path) => fetch(`/api${path}`, { method: 'POST' });

export const orders = {
  cancel(id) {
    return post(`/orders/${id}/cancel`);
  },
};

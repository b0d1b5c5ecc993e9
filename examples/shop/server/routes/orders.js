import { Router } from 'express';
import { cancelOrder } from '../orders/cancel.js';

export const orderRoutes = Router();

orderRoutes.post('/:id/cancel', async (request, response) => {
  response.json(await cancelOrder(request.params.id));
});

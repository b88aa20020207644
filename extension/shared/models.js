// What the reader is told of a model before any text goes to it.

/** @import {Model} from "./types.js" */

/** @param {Model} model */
export function whereIs({ name, destination, local }) {
  return local ? `${name}, on the service’s own machine` : `${name} at ${destination}, another machine`;
}

/**
 * The part of a request that names the models, and accepts the destinations that the reader was shown.
 * @param {Model[]} models
 */
export function accepting(models) {
  return { models: models.map(({ name }) => name), send_to: models.map(({ destination }) => destination) };
}

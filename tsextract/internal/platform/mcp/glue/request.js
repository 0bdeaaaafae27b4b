// Lets for await read the body of a made-up HTTP request.
(function () {
  /**
   * @param {any} request
   * @param {string} body
   */
  return function (request, body) {
    request[Symbol.asyncIterator] = () => {
      const chunks = [Buffer.from(body)].values();
      return { next: async () => chunks.next() };
    };
  };
});

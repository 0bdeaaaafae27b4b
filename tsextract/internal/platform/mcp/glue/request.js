// Gives a made-up HTTP request the other views of its headers, and lets for await read its body.
(function () {
  /**
   * @param {any} request
   * @param {string} body
   */
  return function (request, body) {
    const headers = () => Object.entries(request.headers);
    Object.defineProperties(request, {
      headersDistinct: { get: () => Object.fromEntries(headers().map(([name, value]) => [name, [value]])), configurable: true },
      rawHeaders: { get: () => headers().flat(), configurable: true },
    });
    request[Symbol.asyncIterator] = () => {
      const chunks = [Buffer.from(body)].values();
      return { next: async () => chunks.next() };
    };
  };
});

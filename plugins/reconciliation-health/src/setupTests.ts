import '@testing-library/jest-dom';

// A file's first render loads a whole test app.
jest.setTimeout(30_000);

// jsdom has no layout.
Element.prototype.scrollIntoView = () => {};

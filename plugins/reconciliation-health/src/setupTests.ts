import '@testing-library/jest-dom';

// A file's first render loads a whole test app.
jest.setTimeout(30_000);

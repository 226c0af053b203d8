// Where the engine runs. A build of static files names the other place here.

export { lines } from './server.js';

export { type ConnectFourEvent, type ConnectFourState, connectFour } from "./connect-four/index.ts";

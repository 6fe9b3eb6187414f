import { createRoot } from "react-dom/client";
import "./styles/index.css";

createRoot(document.getElementById("app") as HTMLElement).render(<h1>Knockon</h1>);

import type { ComponentProps, ReactNode } from "react";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps extends ComponentProps<"button"> {
  icon?: IconName;
}

/** `className` takes "primary", "quiet", "danger" and "compact". */
export function Button({ icon, className = "", children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${className}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, className = "quiet", ...rest }: ButtonProps & { label: string }): ReactNode {
  return <Button className={`square ${className}`} aria-label={label} title={label} {...rest} />;
}

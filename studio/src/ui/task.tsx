import { CircleAlert } from "lucide";
import { useState } from "preact/hooks";
import { reasonOf } from "../shell/messages";
import { Icon } from "./controls";

export function Failure({ reason }: { reason: string | undefined }) {
  return reason ? (
    <p class="failure" role="alert">
      <Icon of={CircleAlert} />
      <span class="grow">{reason}</span>
    </p>
  ) : null;
}

/** Work whose failure is shown in place. */
export function useTask(): [failure: string | undefined, run: (work: () => Promise<unknown>) => void] {
  const [failure, setFailure] = useState<string>();
  return [
    failure,
    (work) => {
      setFailure(undefined);
      work().catch((error: unknown) => setFailure(reasonOf(error)));
    },
  ];
}

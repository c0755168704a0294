import { CodeBlock } from '../common/CodeBlock';
import { Part } from '../common/Part';

export function ClaimManifest({ claimManifest }: { claimManifest?: string }) {
  if (!claimManifest) return null;
  return (
    <Part title="The claim that gets the volume">
      <CodeBlock text={claimManifest} label="the claim’s manifest" />
    </Part>
  );
}

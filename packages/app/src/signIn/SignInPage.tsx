import {
  Content,
  Header,
  InfoCard,
  Page,
  ProxiedSignInPage,
} from '@backstage/core-components';
import type { SignInPageProps } from '@backstage/plugin-app-react';
import { Box, Button, Typography } from '@material-ui/core';
import { useState } from 'react';

const CHOICE = 'reconciliation-health-example:user';

/** By the id of the auth provider that signs them in. */
const users = {
  guest: 'In team-a, which owns most of the components.',
  approver: 'In sre, which approves changes in production.',
};

/** Offers the example's two users, and remembers the choice until they sign out. */
export function SignInPage({ onSignInSuccess }: SignInPageProps) {
  const [chosen, choose] = useState(() => localStorage.getItem(CHOICE));

  if (chosen && Object.hasOwn(users, chosen))
    return (
      <ProxiedSignInPage
        provider={chosen}
        onSignInSuccess={identity => {
          const signOut = identity.signOut.bind(identity);
          identity.signOut = () => {
            localStorage.removeItem(CHOICE);
            return signOut();
          };
          localStorage.setItem(CHOICE, chosen);
          onSignInSuccess(identity);
        }}
      />
    );

  return (
    <Page themeId="home">
      <Header title="Sign in" />
      <Content>
        <Box display="flex" flexWrap="wrap" gridGap={24}>
          {Object.entries(users).map(([name, description]) => (
            <InfoCard
              key={name}
              title={name}
              actions={
                <Button
                  color="primary"
                  variant="outlined"
                  onClick={() => choose(name)}
                >
                  Enter as {name}
                </Button>
              }
            >
              <Typography>{description}</Typography>
            </InfoCard>
          ))}
        </Box>
      </Content>
    </Page>
  );
}

import { createTransport } from "nodemailer";
import type { Environment } from "../connector.ts";
import { requiredSetting } from "../settings.ts";

export interface Mailer {
  send(mail: { to: string; subject: string; text: string }): Promise<void>;
}

export function createMailer(environment: Environment): Mailer {
  const transport = createTransport(requiredSetting(environment, "SMTP_URL", "the mail server's address"));
  const from = requiredSetting(environment, "REDRESS_EMAIL_FROM", "the address that customers see");
  return {
    async send(mail) {
      await transport.sendMail({ ...mail, from });
    },
  };
}
